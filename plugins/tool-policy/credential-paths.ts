/** Where credentials are kept. The paths are canonical, and may be relative to a folder that is not known. */

import { lastName } from './paths.ts';

const TEMPLATE =
  /[._-](?:example|examples|sample|template|tmpl|tpl|dist|defaults?|schema|test|testing|ci|vault|enc|sops)(?:\.|$)|\.(?:pub|md|[cm]?[jt]s|py|go|rs)$/;
const NOT_THE_USERS = /(?:^|\/)(?:node_modules|site-packages|fixtures?|__fixtures__|testdata)\//;
const KEY_NAME = new RegExp(
  [
    String.raw`^\.env(?:\..+|\*)?$|^(?:prod|production|staging|secrets?|local)\.env$`,
    String.raw`^id_(?:rsa|dsa|ecdsa|ed25519|\*)|^ssh_host_\w+_key$`,
    String.raw`^(?:\.netrc|_netrc|\.pgpass|\.git-credentials|\.pypirc|\.vault-token|\.s3cfg|\.boto|\.htpasswd)$`,
    String.raw`^(?:\.?credentials|application_default_credentials|service[_-]?account(?:[_-]?key)?|client_secret[\w.-]*)\.json$`,
    String.raw`\.(?:p12|pfx|ppk|jks|kdbx|keychain(?:-db)?)$`,
    String.raw`(?:^|[._-])(?:priv|private|privkey|key)\.pem$|^(?:server|private|tls|ssl|master|client|ca|secret)\.key$`,
  ].join('|'),
);
const KEY_PLACE = new RegExp(
  [
    String.raw`(?:^|/)\.ssh(?:$|/(?!known_hosts|config$|config\.d/|allowed_signers$))`,
    String.raw`(?:^|/)\.aws(?:$|/(?:\*|credentials|sso/|cli/cache))`,
    String.raw`(?:^|/)\.(?:gnupg|password-store)(?:$|/(?![^/]*\.conf$))`,
    String.raw`(?:^|/)\.(?:kube/config|docker/config\.json|config/gh/hosts\.yml|cargo/credentials(?:\.toml)?|gem/credentials|codex/auth\.json|gemini/oauth_creds\.json|local/share/opencode/auth\.json|terraform\.d/credentials\.tfrc\.json|config/rclone/rclone\.conf)$`,
    String.raw`^~/\.(?:azure|config/gcloud|oci|kube)(?:$|/(?!logs|cache))`,
    String.raw`^~/(?:\.npmrc|\.my\.cnf)$|^~/library/keychains|^~/\.local/share/keyrings`,
    String.raw`^/etc/(?:g?shadow-?$|ssl/private)|^(?:/var)?/run/secrets/|^/proc/[^/]+/environ$`,
  ].join('|'),
);
const MAX_NAME_LENGTH = 255;

export function holdsCredentials(path: string): boolean {
  const name = lastName(path);
  if (name.length > MAX_NAME_LENGTH || TEMPLATE.test(name) || /pub(?:lic)?[._-]?key/.test(name)) return false;
  return KEY_PLACE.test(path) || (KEY_NAME.test(name) && !NOT_THE_USERS.test(path));
}
