import { SEGMENT_BREAK } from '../../rules-stdlib/layout.js';

export function spelled(segments: readonly string[]): string {
  return segments.join(String.fromCharCode(SEGMENT_BREAK));
}
