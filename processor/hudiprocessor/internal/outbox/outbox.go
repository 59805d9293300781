// Package outbox holds the records that nobody will offer again, until the pipeline accepts them.
package outbox

import (
	"encoding/json"
	"slices"

	"go.opentelemetry.io/collector/consumer/consumererror"
	"go.opentelemetry.io/collector/pdata/plog"
)

// Parcel is records that are sent together.
type Parcel struct {
	logs    plog.Logs
	records int
	// retryAfterPermanent gives them a second try after a permanent refusal, which may have been about other
	// records of the same batch.
	retryAfterPermanent bool
	sending             bool
}

// Outbox is one source's parcels, in order. Its zero value is empty, and its JSON form is its whole state.
type Outbox struct {
	parcels []*Parcel
}

// Add takes ownership of logs.
func (o *Outbox) Add(logs plog.Logs, retryAfterPermanent bool) {
	o.parcels = append(o.parcels, &Parcel{logs: logs, records: logs.LogRecordCount(), retryAfterPermanent: retryAfterPermanent})
}

// Records is the number of records held, those being sent included.
func (o *Outbox) Records() (records int) {
	for _, parcel := range o.parcels {
		records += parcel.records
	}
	return records
}

// Take appends to a batch a copy of each parcel that is not being sent, and returns those parcels.
// It copies because the pipeline may change what it is given, even when it then refuses it.
func (o *Outbox) Take(batch plog.Logs) (taken []*Parcel) {
	for _, parcel := range o.parcels {
		if parcel.sending {
			continue
		}
		parcel.sending = true
		for _, resource := range parcel.logs.ResourceLogs().All() {
			resource.CopyTo(batch.ResourceLogs().AppendEmpty())
		}
		taken = append(taken, parcel)
	}
	return taken
}

// Acknowledge takes the pipeline's answer to parcels from Take. It returns the number of their records that stay.
func (o *Outbox) Acknowledge(taken []*Parcel, answer error) (staying int) {
	permanent := consumererror.IsPermanent(answer)
	for _, parcel := range taken {
		if lost := permanent && !parcel.retryAfterPermanent; lost || answer == nil {
			parcel.records = 0
		}
		parcel.retryAfterPermanent = parcel.retryAfterPermanent && !permanent
		parcel.sending = false
		staying += parcel.records
	}
	o.parcels = slices.DeleteFunc(o.parcels, func(parcel *Parcel) bool { return parcel.records == 0 })
	return staying
}

// Sending reports whether a parcel that was taken waits for its answer.
func (o *Outbox) Sending() bool {
	return slices.ContainsFunc(o.parcels, func(parcel *Parcel) bool { return parcel.sending })
}

// IsZero reports whether the outbox is empty.
func (o *Outbox) IsZero() bool { return len(o.parcels) == 0 }

// MarshalJSON gives a list of OTLP protobuf messages.
func (o *Outbox) MarshalJSON() ([]byte, error) {
	encoded := make([][]byte, len(o.parcels))
	for i, parcel := range o.parcels {
		var err error
		if encoded[i], err = new(plog.ProtoMarshaler).MarshalLogs(parcel.logs); err != nil {
			return nil, err
		}
	}
	return json.Marshal(encoded)
}

// UnmarshalJSON is the inverse of MarshalJSON.
func (o *Outbox) UnmarshalJSON(data []byte) error {
	var encoded [][]byte
	if err := json.Unmarshal(data, &encoded); err != nil {
		return err
	}
	for _, message := range encoded {
		logs, err := new(plog.ProtoUnmarshaler).UnmarshalLogs(message)
		if err != nil {
			return err
		}
		o.Add(logs, true)
	}
	return nil
}
