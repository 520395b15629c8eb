import { StringDecoder } from 'node:string_decoder';

const CSI_BYTE = 0x9b;
const SS3_BYTE = 0x8f;

/**
 * A streaming UTF-8 decoder that turns the 8-bit controls CSI and SS3 into U+009B and U+008F.
 * An xterm left in S8C1T mode sends them as single bytes, even though that is invalid UTF-8.
 */
export class Utf8Decoder {
  private readonly decoder = new StringDecoder('utf8');
  /** The number of continuation bytes that the current character still needs. */
  private missingByteCount = 0;

  decode(bytes: Buffer): string {
    let text = '';
    let start = 0;
    bytes.forEach((byte, index) => {
      if (this.missingByteCount === 0 && (byte === CSI_BYTE || byte === SS3_BYTE)) {
        text += this.decoder.write(bytes.subarray(start, index)) + String.fromCharCode(byte);
        start = index + 1;
      }
      const isContinuation = byte >> 6 === 0b10;
      this.missingByteCount = isContinuation
        ? Math.max(0, this.missingByteCount - 1)
        : countContinuationBytes(byte);
    });
    return text + this.decoder.write(bytes.subarray(start));
  }
}

function countContinuationBytes(leadByte: number): number {
  return leadByte >= 0xf0 ? 3 : leadByte >= 0xe0 ? 2 : leadByte >= 0xc0 ? 1 : 0;
}
