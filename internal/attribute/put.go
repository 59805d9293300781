package attribute

import "go.opentelemetry.io/collector/pdata/pcommon"

// PutText sets an attribute, unless the value is empty.
func PutText(attrs pcommon.Map, name, value string) {
	if value != "" {
		attrs.PutStr(name, value)
	}
}
