package mask

import (
	"regexp"
	"strings"
)

// maxKeyLines is above the lines of an RSA key of 16,384 bits. It ends a key whose END line is lost.
const maxKeyLines = 256

var (
	// openKey matches a text that ends within a private key.
	openKey = regexp.MustCompile(`BEGIN [A-Z0-9 ]*PRIVATE KEY(?: BLOCK)?-----[\s\w+/=]*$`)
	// keyLine matches a line of Base64, with the quotes of a script that builds the key.
	keyLine = regexp.MustCompile(`^[\s"']*[A-Za-z0-9+/]+=*(?:\\n)?[\s"',+\\]*$`)
)

// KeyBlock follows a PEM private key that one source logs line by line. The zero value is outside a
// key, and its JSON form is stable.
type KeyBlock struct {
	// Left is how many more records may belong to the key.
	Left int `json:"left,omitempty"`
}

// Hide takes the message of each record of the source in order, dropped ones too, and returns
// Hidden for a line of a key. Other threads' records may come in between, and are returned as they are.
func (k *KeyBlock) Hide(message string) string {
	if strings.Contains(message, "PRIVATE KEY") {
		k.Left = 0
		if openKey.MatchString(message) {
			k.Left = maxKeyLines
		}
		return message
	}
	if k.Left <= 0 {
		return message
	}
	k.Left--
	if keyLine.MatchString(message) {
		return Hidden
	}
	return message
}
