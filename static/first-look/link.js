// Reads a link before Python has started. docs/links.md has the format, and
// solver/formats/link.py the reader that this one is tested against.
const ALPHABET = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
const DIGITS_FOR_BYTES = [0, 2, 3, 5, 6, 7, 9, 10, 11];
const KINDS = [
  { kind: "maze", planes: 8, longestSide: 2049 },
  { kind: "sokoban", planes: 4, longestSide: 128 },
];
const [BOARD, TITLE, AUTHOR, MOVES, WATCH, BLOCKS] = [1, 2, 3, 4, 6, 9];
const MOST_BYTES = 8 << 20;

function insist(condition) {
  if (!condition) throw new Error("damaged");
}

function fromBase62(text) {
  const bytes = [];
  for (const chunk of text.match(/.{1,11}/g)) {
    const size = DIGITS_FOR_BYTES.indexOf(chunk.length);
    const number = [...chunk].reduceRight((sum, digit) => sum * 62n + BigInt(ALPHABET.indexOf(digit)), 0n);
    insist(size > 0 && !(number >> BigInt(8 * size)));
    for (let at = size - 1; at >= 0; at--) bytes.push(Number((number >> BigInt(8 * at)) & 255n));
  }
  return Uint8Array.from(bytes);
}

function crc32(bytes) {
  let crc = ~0;
  for (const byte of bytes) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  }
  return ~crc >>> 0;
}

async function inflate(packed) {
  let size = 0;
  const limit = new TransformStream({
    transform: (part, rest) => (insist((size += part.length) <= MOST_BYTES), rest.enqueue(part)),
  });
  const plain = new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate-raw"));
  return new Uint8Array(await new Response(plain.pipeThrough(limit)).arrayBuffer());
}

// Gives the number, and where the rest begins.
function varint(bytes, at) {
  for (let number = 0, place = 0; ; place++) {
    insist(place < 4 && at + place < bytes.length);
    number |= (bytes[at + place] & 127) << (7 * place);
    if (bytes[at + place] < 128) return [number, at + place + 1];
  }
}

function fieldsOf(plain) {
  const fields = [];
  for (let at = 0; at < plain.length; ) {
    const [length, start] = varint(plain, at + 1);
    insist(plain[at] >= Math.max(1, fields.length) && start + length <= plain.length);
    fields[plain[at]] = plain.subarray(start, start + length);
    at = start + length;
  }
  return fields;
}

function boardOf(bytes) {
  const { kind, planes, longestSide } = KINDS[bytes[0]];
  const [width, next] = varint(bytes, 1);
  const [height, start] = varint(bytes, next);
  const size = Math.ceil((width * height) / 8);
  insist(size && Math.max(width, height) <= longestSide && bytes.length - start <= planes * size);
  const cells = new Uint8Array(8 * size);
  bytes.subarray(start).forEach((byte, at) => {
    for (let bit = 0; byte >> bit; bit++) {
      cells[(at % size) * 8 + 7 - bit] |= ((byte >> bit) & 1) << Math.floor(at / size);
    }
  });
  return { kind, width, height, cells: cells.subarray(cells.length - width * height) };
}

// Null for whatever it cannot read: Python then says why.
export async function readLink(fragment) {
  try {
    const data = fromBase62(fragment.match(/^#?v1-([0-9A-Za-z]+)[.,;:!?]*$/)[1]);
    const packed = data.subarray(0, -4);
    insist(new DataView(data.buffer).getUint32(packed.length) === crc32([1, ...packed]));
    const fields = fieldsOf(await inflate(packed));
    const text = (field) => new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(fields[field]);
    const [title, author, moves, watch] = [TITLE, AUTHOR, MOVES, WATCH].map(text);
    return { ...boardOf(fields[BOARD]), title, author, moves, watch, showsBlocks: BLOCKS in fields };
  } catch {
    return null;
  }
}
