"""A Gatehouse plugin: JSON-RPC 2.0 on stdin and stdout, one message a line."""

import json
import sys
import traceback


def findings_in(item, settings):
    """Your rule. An item that was too large has no text, and a tool call's text is JSON."""
    host = settings.get("host", "db.prod.internal")
    at = item.get("text", "").find(host)
    if at == -1:
        return []
    # The agent is shown the reason, so it does not quote the text.
    reason = "Names the production database. Use the staging one"
    return [{"item": item["id"], "guardrail": "prod_db", "reason": reason, "span": [at, at + len(host)]}]


def judge(params, settings):
    findings = []
    if "prod_db" in params["guardrails"]:
        for item in params["items"]:
            findings += findings_in(item, settings)
    return {"decision": "block" if findings else "allow", "findings": findings}


def serve():
    # Stdout belongs to the protocol, so print() goes to stderr.
    protocol, sys.stdout = sys.stdout, sys.stderr
    settings = {}
    for line in sys.stdin:
        call = json.loads(line)
        try:
            if call["method"] == "initialize":
                settings = call["params"]["settings"]
                answer = {"result": {"protocol": 1}}
            else:
                answer = {"result": judge(call["params"], settings)}
        except Exception as error:
            traceback.print_exc()
            answer = {"error": {"code": -32000, "message": f"{type(error).__name__}; see its stderr"}}
        print(json.dumps({"jsonrpc": "2.0", "id": call["id"], **answer}), file=protocol, flush=True)


if __name__ == "__main__":
    serve()
