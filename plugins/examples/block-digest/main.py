"""Blocks items by digest. A whole Gatehouse plugin, with no SDK."""

import json
import sys

# Of the text in samples.jsonl, which is always blocked so that the plugin can be tested.
SAMPLE = "1db479d9c4c4771e545c3c88041ca52d5b29110cbf9b53eff65ad51a2632edb5"


def judge(items, blocked):
    reason = "Its digest is on the block list"
    findings = [
        {"item": item["id"], "guardrail": "digest", "confidence": 100, "reason": reason}
        for item in items
        if item["digest"] in blocked
    ]
    return {"decision": "block", "reason": reason, "findings": findings} if findings else {"decision": "allow"}


def main():
    blocked = set()
    for line in sys.stdin:
        call = json.loads(line)
        if call["method"] == "initialize":
            listed = call["params"]["settings"].get("digests", [])
            blocked = {"sha256:" + digest[-64:].lower() for digest in [SAMPLE, *listed]}
            result = {"protocol": 1}
        else:
            result = judge(call["params"]["items"], blocked)
        print(json.dumps({"jsonrpc": "2.0", "id": call["id"], "result": result}), flush=True)


main()
