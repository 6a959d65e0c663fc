/** Positions, from JavaScript's forms to the library's and back. */
import type { Heap } from "./heap.js";
import type { Library } from "./library.js";
import * as structures from "./structures.js";
import { roles, SlidestarError, type Board, type Cell, type Entry, type Size } from "./types.js";

/** Both are 0 if the size is to be taken from the input. */
export type Shape = readonly [rows: number, columns: number];
type Position = structures.Fields<typeof structures.position>;

/** An entry with its own copy of the tiles, since the reader's lasts only while it delivers them. */
type Found = structures.Fields<typeof structures.entry> & { copy: Uint16Array };

const LONGEST_SIDE = 100;

export function shapeOf(size: Size): Shape {
  const shape = typeof size === "number" ? ([size, size] as const) : size;
  if (!Array.isArray(shape) || shape.length !== 2 ||
      !shape.every((side) => Number.isInteger(side) && side >= 1 && side <= LONGEST_SIDE))
    throw new SlidestarError("bad-argument", `the size cannot be ${size}: a side is from 1 to ${LONGEST_SIDE}`);
  return shape;
}

/** Lists become text, so that the library's reader is the only judge of a position. Their shape gives the size. */
export function asText(board: Board, shape: Shape): [string, Shape] {
  if (typeof board === "string") return [board, shape];
  const items = Array.from<unknown>(board ?? []);
  const isNested = items.length > 0 && items.every((item) => typeof item === "object" && item !== null);
  const rows = isNested ? items.map((row) => Array.from(row as ArrayLike<Cell>)) : [items];
  if (rows.some((row) => row.length !== rows[0].length))
    throw new SlidestarError("bad-input", "the rows have different lengths");
  const text = rows.map((row) => row.map((cell) => cell ?? "_").join(" ")).join("/");
  return [text, isNested && !shape[0] ? shapeOf([rows.length, rows[0].length]) : shape];
}

export class Boards {
  private readonly found: Found[] = [];
  private readonly receiver: number;

  constructor(private readonly library: Library, private readonly heap: Heap) {
    this.receiver = library.addFunction((_, pointer) => {
      const entry = heap.read(structures.entry, pointer);
      this.found.push({ ...entry, copy: entry.error ? new Uint16Array() : this.tilesOf(entry) });
    }, "vii");
  }

  private tilesOf({ rows, columns, tiles }: Position): Uint16Array {
    return new Uint16Array(this.library.HEAPU8.buffer, tiles, rows * columns).slice();
  }

  private findAll(solver: number, text: string, shape: Shape): Found[] {
    const { library, heap } = this;
    const bytes = heap.putText(text);
    const reader = library._slidestar_reader_new(...shape, 0, this.receiver, 0);
    if (!reader) throw new SlidestarError("no-memory", "out of memory");
    try {
      heap.attempt((error) => library._slidestar_reader_set_labels(reader, solver, error));
      if (library._slidestar_reader_feed(reader, bytes, heap.textBytes(bytes)))
        library._slidestar_reader_finish(reader);
    } finally {
      library._slidestar_reader_free(reader);
    }
    return this.found.splice(0);
  }

  /** Returns the address of a slidestar_position. */
  readOne(solver: number, board: Board, shape: Shape): number {
    const found = this.findAll(solver, ...asText(board, shape));
    const fault = found.find((entry) => entry.error)?.error;
    if (fault || found.length !== 1)
      throw new SlidestarError("bad-input", fault ?? `expected one position, but found ${found.length}`);
    return this.heap.copy(Uint32Array.of(found[0].rows, found[0].columns, this.heap.copy(found[0].copy)));
  }

  readAll(solver: number, board: Board, shape: Shape): Entry[] {
    return this.findAll(solver, ...asText(board, shape)).map((found) => ({
      ...(found.error ? { board: null, error: found.error }
                      : { board: this.rowsOf(solver, found, found.copy), error: null }),
      line: found.line, role: roles[found.role], note: found.note || null,
    }));
  }

  cellOf(solver: number, tile: number): Cell {
    return this.heap.getText(this.library._slidestar_get_label(solver, tile)) || tile;
  }

  rowsOf(solver: number, position: Position, tiles = this.tilesOf(position)): Cell[][] {
    const { rows, columns } = position;
    const cells = Array.from(tiles, (tile) => this.cellOf(solver, tile));
    return Array.from({ length: rows }, (_, row) => cells.slice(row * columns, (row + 1) * columns));
  }
}
