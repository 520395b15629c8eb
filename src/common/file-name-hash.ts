/**
 * Returns a 64-bit hash of `text` in 16 hex digits. Stored paths and owner ids depend on these
 * exact values. It is not cryptographic.
 */
export function hashToFileName(text: string): string {
  let high = 1;
  let low = 2;
  for (let index = 0; index < text.length; index++) {
    high = mixBits(high ^ text.charCodeAt(index)) ^ low;
    low = mixBits(low + high);
  }
  return formatWord(high) + formatWord(low);
}

function mixBits(word: number): number {
  const product = Math.imul(word, 0x9e3779b1);
  return product ^ (product >>> 15);
}

function formatWord(word: number): string {
  return (word >>> 0).toString(16).padStart(8, '0');
}
