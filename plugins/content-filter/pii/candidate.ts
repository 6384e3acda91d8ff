export interface Candidate {
  /** Such as "a phone number". */
  what: string;
  range: [number, number];
  confidence: number;
  /** Code and its documents are full of addresses and long numbers. There, only these keep their confidence. */
  evenInSoftware: boolean;
}
