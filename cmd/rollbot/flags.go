package main

import (
	"errors"
	"strconv"
	"strings"
	"time"

	"github.com/rollbot/rollbot/parse"
	"github.com/rollbot/rollbot/solver"
)

// cellFlag is a row and a column, or nil if the flag is not given.
type cellFlag struct{ cell *solver.Cell }

func (f *cellFlag) UnmarshalText(text []byte) error {
	cell, err := parse.Cell(string(text))
	f.cell = &cell
	return err
}

type sizeFlag struct{ rows, cols int }

func (f *sizeFlag) UnmarshalText(text []byte) (err error) {
	f.rows, f.cols, err = parse.Size(string(text))
	return err
}

type metricFlag solver.Metric

func (f *metricFlag) UnmarshalText(text []byte) error {
	for _, metric := range []solver.Metric{solver.ByDistance, solver.ByRolls} {
		if strings.EqualFold(string(text), metric.String()) {
			*f = metricFlag(metric)
			return nil
		}
	}
	return errors.New("must be distance or rolls")
}

// timeoutFlag is a duration, in seconds if it has no unit.
type timeoutFlag struct{ time.Duration }

func (f *timeoutFlag) UnmarshalText(text []byte) (err error) {
	duration := string(text)
	if _, err := strconv.ParseFloat(duration, 64); err == nil {
		duration += "s"
	}
	if f.Duration, err = time.ParseDuration(duration); err != nil || f.Duration <= 0 {
		return errors.New("must be a time above zero, such as 500ms, 30s or 5m")
	}
	return nil
}
