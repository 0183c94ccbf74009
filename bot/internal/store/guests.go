package store

import "context"

// isUnused holds for a channel that has no puzzle left and no daily.
const isUnused = `last_number = 0 AND NOT EXISTS (SELECT 1 FROM puzzles WHERE channel = channels.id)
	AND NOT EXISTS (SELECT 1 FROM dailies WHERE channel = channels.id)`

// purgeGuestChannels deletes the channels where the bot was only a guest, with their
// practice counts, once their last puzzle has expired. No removal will ever come for
// them. They are known by their server, to which no visit is recorded.
func (s *Store) purgeGuestChannels(ctx context.Context) error {
	channels, err := readAll(ctx, s, column[Channel], `SELECT id FROM channels WHERE `+isUnused+` AND server IN
		(SELECT server FROM channels WHERE server <> id EXCEPT SELECT server FROM visits)`)
	if err != nil {
		return err
	}
	for _, channel := range channels {
		if err := s.write(ctx, func(q *session) error {
			q.lockChannel(channel) // so that a puzzle being saved is seen
			q.exec(`DELETE FROM channels WHERE id = $1 AND `+isUnused, channel)
			return nil
		}); err != nil {
			return err
		}
	}
	return nil
}
