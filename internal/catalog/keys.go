package catalog

import (
	"strings"

	"github.com/reslint/reslint/internal/callpath"
)

var (
	vendorKeys = vocabularyOf(`paypalrequestid repeatabilityrequestid xamznclienttoken clienttoken clientrequesttoken
		xlineretrykey xmessagededuplicationid messagededuplicationid deduplicationid dedupkey dedupekey natsmsgid xackid`)
	contents     = vocabularyOf("payload batch message event delivery") // an id of one of these names what is sent
	operationIDs = vocabularyOf(`uuid nonce requestid xrequestid xclientrequestid xmsclientrequestid operationid transactionid
		taskid txnid txid eventid messageid deliveryid webhookid xgithubdelivery correlationid clientmutationid`)
)

// HeaderKey tells what a request header is to a server that sees it twice.
func HeaderKey(name string) callpath.KeyKind {
	if name := squeeze(name); name == "ifmatch" || name == "ifnonematch" || name == "ifunmodifiedsince" {
		return callpath.Conditional
	}
	if kind := FieldKey(name); kind == callpath.Keyed || strings.HasPrefix(squeeze(name), "xms") {
		return kind
	}
	if words := Words(name); len(words) > 1 && words[len(words)-1] == "id" && contents[words[len(words)-2]] {
		return callpath.OperationID
	}
	return callpath.NoKey // a request id in a header is for tracing
}

// FieldKey tells the same of a field of the body or query.
func FieldKey(name string) callpath.KeyKind {
	switch name = squeeze(name); {
	case strings.Contains(name, "idempoten") || vendorKeys[name]:
		return callpath.Keyed
	case operationIDs[name]:
		return callpath.OperationID
	}
	return callpath.NoKey
}

// TellingField reports whether a field of a body or query matters to a rule.
func TellingField(name string) bool {
	return FieldKey(name) != callpath.NoKey || streamParams[squeeze(name)]
}
