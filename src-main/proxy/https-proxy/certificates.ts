/** Makes the local CA and its one server certificate. Imported on demand, because node-forge is slow to load. */

import { generateKeyPair, randomBytes } from 'node:crypto';
import { isIP } from 'node:net';
import { promisify } from 'node:util';
import forge from 'node-forge';

const { asn1, pki } = forge;

const DAY_MS = 86_400_000;
/** Some clients refuse a server certificate that lasts over 398 days. */
const LIFETIME_DAYS = 365;
const NAME_CONSTRAINTS = '2.5.29.30';
/** The tags of RFC 5280's `GeneralName` and `NameConstraints`. */
const [DNS_NAME, IP_ADDRESS] = [2, 7];
const [PERMITTED, EXCLUDED] = [0, 1];

/** All in PEM. */
export interface Certificates {
  authority: string;
  server: string;
  serverKey: string;
}

/** The CA's key signs these two and is then dropped, so nobody can ever issue a third. */
export async function makeCertificates(hosts: readonly string[]): Promise<Certificates> {
  const [authorityKeys, serverKeys] = await Promise.all([newKeys(), newKeys()]);
  const signer = pki.privateKeyFromPem(authorityKeys.privateKey);

  // A run inside another trusts two of these, and clients look a CA up by its name.
  const authority = blank(`Gatehouse local CA ${randomBytes(4).toString('hex')}`, authorityKeys.publicKey);
  authority.setExtensions([
    { name: 'basicConstraints', critical: true, cA: true, pathLenConstraint: 0 },
    { name: 'keyUsage', critical: true, keyCertSign: true },
    { name: 'subjectKeyIdentifier' },
    { id: NAME_CONSTRAINTS, critical: true, value: nameConstraints(hosts) },
  ]);

  const server = blank('Gatehouse proxy', serverKeys.publicKey);
  const altNames = hosts.map((host) => (isIP(host) ? { type: IP_ADDRESS, ip: host } : { type: DNS_NAME, value: host }));
  server.setExtensions([
    { name: 'basicConstraints', critical: true, cA: false },
    { name: 'keyUsage', critical: true, digitalSignature: true, keyEncipherment: true },
    { name: 'extKeyUsage', serverAuth: true },
    { name: 'subjectAltName', altNames },
    { name: 'authorityKeyIdentifier', keyIdentifier: authority.generateSubjectKeyIdentifier().getBytes() },
  ]);

  const signed = (certificate: forge.pki.Certificate): string => {
    certificate.setIssuer(authority.subject.attributes);
    certificate.sign(signer, forge.md.sha256.create());
    return pki.certificateToPem(certificate).replaceAll('\r', '');
  };
  return { authority: signed(authority), server: signed(server), serverKey: serverKeys.privateKey };
}

/** RSA, the only kind that node-forge signs with. */
function newKeys(): Promise<{ publicKey: string; privateKey: string }> {
  return promisify(generateKeyPair)('rsa', {
    modulusLength: 2048,
    publicKeyEncoding: { type: 'spki', format: 'pem' },
    privateKeyEncoding: { type: 'pkcs8', format: 'pem' },
  });
}

function blank(commonName: string, publicKey: string): forge.pki.Certificate {
  const certificate = pki.createCertificate();
  certificate.publicKey = pki.publicKeyFromPem(publicKey);
  // The first byte keeps the number positive.
  certificate.serialNumber = `01${randomBytes(15).toString('hex')}`;
  certificate.validity.notBefore = new Date(Date.now() - DAY_MS);
  certificate.validity.notAfter = new Date(Date.now() + LIFETIME_DAYS * DAY_MS);
  certificate.setSubject([{ name: 'commonName', value: commonName }]);
  return certificate;
}

/** node-forge has no encoder for this extension. */
function nameConstraints(hosts: readonly string[]): forge.asn1.Asn1 {
  const sequence = (parts: forge.asn1.Asn1[]): forge.asn1.Asn1 =>
    asn1.create(asn1.Class.UNIVERSAL, asn1.Type.SEQUENCE, true, parts);
  const tagged = (tag: number, value: string | forge.asn1.Asn1[]): forge.asn1.Asn1 =>
    asn1.create(asn1.Class.CONTEXT_SPECIFIC, tag, Array.isArray(value), value);
  const only = (host: string): forge.asn1.Asn1 => {
    if (!isIP(host)) return sequence([tagged(DNS_NAME, host)]);
    const address = (forge.util as unknown as { bytesFromIP: (ip: string) => string }).bytesFromIP(host);
    return sequence([tagged(IP_ADDRESS, address + '\xff'.repeat(address.length))]);
  };
  const permitted = tagged(PERMITTED, hosts.map(only));
  if (hosts.some((host) => isIP(host))) return sequence([permitted]);
  // A kind of name that the permitted list does not mention is not constrained by it.
  const everyAddress = [4, 16].map((bytes) => sequence([tagged(IP_ADDRESS, '\0'.repeat(bytes * 2))]));
  return sequence([permitted, tagged(EXCLUDED, everyAddress)]);
}
