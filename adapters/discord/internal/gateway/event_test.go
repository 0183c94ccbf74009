package gateway

import "testing"

func TestFieldsComeInAnyOrder(t *testing.T) {
	const data = `"d":{"t":"inner","s":1,"op":9}`
	for _, frame := range []string{
		`{"t":"READY","s":7,"op":0,` + data + `}`,
		`{` + data + `,"op":0,"new":[1],"s":7,"t":"READY"}`,
		` { "s": 7, ` + data + `, "t": "READY" }`,
	} {
		e, err := readEvent([]byte(frame))
		inner, dataErr := DataOf[struct{ T string }](e)
		if err != nil || dataErr != nil || e.Name != "READY" || e.sequence != 7 || e.op != opDispatch || inner.T != "inner" {
			t.Errorf("%s: got %s %d %d with %q, %v, %v", frame, e.Name, e.sequence, e.op, inner.T, err, dataErr)
		}
	}
}

func TestABrokenFrameIsAnError(t *testing.T) {
	for _, frame := range []string{``, `{"t":`, `{"op":"ten"}`, `<html>`} {
		if _, err := readEvent([]byte(frame)); err == nil {
			t.Errorf("%q was read", frame)
		}
	}
}
