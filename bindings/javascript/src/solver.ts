/** One slidestar_solver with its settings, inside the worker. index.ts describes the calls. */
import { asText, shapeOf, type Boards, type Shape } from "./boards.js";
import type { Heap } from "./heap.js";
import type { Library } from "./library.js";
import * as structures from "./structures.js";
import * as types from "./types.js";
import { SlidestarError, type Board, type Cell, type Moves, type Settings } from "./types.js";

export type Calls = Omit<Solver, "pointer" | "configure">;

const INT_MAX = 2 ** 31 - 1;

function refuse(option: string, value: unknown, expected: string): never {
  throw new SlidestarError("bad-argument", `${option} cannot be ${value}: expected ${expected}`);
}

function choice(option: string, name: string | undefined, names: readonly string[]): number {
  const index = names.indexOf(name ?? names[0]);
  return index >= 0 ? index : refuse(option, name, names.join(", "));
}

/** WebAssembly would cut a large number short. */
function whole(option: string, value: number, least: number, most: number): number {
  return Number.isInteger(value) && value >= least && value <= most ? value : refuse(option, value, `${least} to ${most}`);
}

export class Solver {
  private shape: Shape = [0, 0];
  private notation = 0;

  constructor(private readonly library: Library, private readonly heap: Heap, private readonly boards: Boards,
              readonly pointer: number) {}

  configure(settings: Settings): void {
    const { library, heap, pointer } = this;
    const { goal, size, wrap, metric, only, cost, algorithm, heuristic, partition, fast, within, notation, timeLimit,
            memoryLimit, ...others } = settings;
    for (const name of Object.keys(others)) throw new SlidestarError("bad-argument", `there is no option ${name}`);
    this.notation = choice("notation", notation, types.notations);
    if (size !== undefined) this.shape = shapeOf(size);
    library._slidestar_set_wrap(pointer, choice("wrap", wrap, types.wraps));
    library._slidestar_set_metric(pointer, choice("metric", metric, types.metrics));
    library._slidestar_set_algorithm(pointer, choice("algorithm", algorithm, types.algorithms));
    library._slidestar_set_heuristic(pointer, choice("heuristic", heuristic, types.heuristics));
    library._slidestar_set_fast(pointer, fast ? 1 : 0);
    if (library._slidestar_set_within(pointer, within ?? 1)) refuse("within", within, "1 or more");
    if (timeLimit !== undefined && (!(timeLimit > 0) || library._slidestar_set_time_limit(pointer, timeLimit)))
      refuse("timeLimit", timeLimit, "seconds above 0");
    if (memoryLimit !== undefined)
      library._slidestar_set_memory_limit(pointer, whole("memoryLimit", memoryLimit, 1, INT_MAX));
    if (goal !== undefined) this.setGoal(goal);
    for (const [set, value] of [[library._slidestar_set_only, only], [library._slidestar_set_costs, cost],
                                [library._slidestar_set_partition, partition]] as const) {
      if (value !== undefined) heap.attempt((error) => set(pointer, heap.putText(String(value)), error));
    }
    heap.attempt((error) => library._slidestar_validate_settings(pointer, error));
  }

  private setGoal(goal: Board): void {
    const { library, heap, pointer } = this;
    const named = types.goals.findIndex((name) => name === goal);
    if (named >= 0) {
      library._slidestar_set_goal(pointer, named);
      return;
    }
    try {
      heap.attempt((error) => library._slidestar_set_goal_position(pointer, this.position(goal), error));
    } catch (noPosition) {
      const [text, shape] = asText(goal, this.shape);
      try {
        heap.attempt((error) => library._slidestar_set_labels(pointer, heap.putText(text), ...shape, error));
      } catch (noLabels) {
        throw new SlidestarError("bad-argument", `the goal is neither ${types.goals.join(", ")}, a position ` +
          `(${(noPosition as Error).message}) nor labels (${(noLabels as Error).message})`);
      }
    }
    const size = heap.allocate(8);
    library._slidestar_get_goal_size(pointer, size, size + 4);
    this.shape = [heap.view.getInt32(size, true), heap.view.getInt32(size + 4, true)];
  }

  private position(board: Board): number {
    return this.boards.readOne(this.pointer, board, this.shape);
  }

  private writeMoves(position: number, letters: string, notation = this.notation): string {
    return this.heap.receiveText((text, error) => this.library._slidestar_format_moves(
      this.pointer, position, this.heap.putText(letters), notation, text, error));
  }

  private answer(position: number, call: (result: number, error: number) => number): types.Result {
    const [found, next] = this.heap.receive(call, (result) => {
      const fields = this.heap.read(structures.result, result);
      return [fields, this.heap.getText(fields.suggestion)] as const;
    });
    const { lowerBound, costBound, message, algorithm, heuristic, nodes, seconds } = found;
    const solution = found.length < 0 ? { length: null, moves: null, cost: null }
      : { length: found.length, moves: this.writeMoves(position, found.moves), cost: found.cost };
    return { status: types.verdicts[found.verdict], ...solution, lowerBound, costBound, message, algorithm, heuristic,
             nodes, seconds, suggestion: found.suggestion ? this.writeMoves(position, next) : null };
  }

  solve(board: Board): types.Result {
    const position = this.position(board);
    return this.answer(position, (result, error) => this.library._slidestar_solve(this.pointer, position, result, error));
  }

  suggest(board: Board): types.Result {
    const position = this.position(board);
    return this.answer(position, (result, error) =>
      this.library._slidestar_suggest(this.pointer, position, result, error));
  }

  shorten(board: Board, moves: Moves): types.Result {
    const position = this.position(board);
    const letters = this.legalLetters(position, moves);
    return this.answer(position, (result, error) =>
      this.library._slidestar_shorten(this.pointer, position, this.heap.putText(letters), result, error));
  }

  check(board: Board): types.Solvability {
    const { solvable, reason, explanation, inversions, blankRow, swapOne, swapOther } = this.heap.receive(
      (output, error) => this.library._slidestar_check(this.pointer, this.position(board), output, error),
      (block) => this.heap.read(structures.solvability, block));
    const cell = (tile: number) => this.boards.cellOf(this.pointer, tile);
    return { solvable: solvable !== 0, reason, explanation, inversions, blankRow,
             swap: swapOne ? [cell(swapOne), cell(swapOther)] : null };
  }

  hint(board: Board): string[] {
    const position = this.position(board);
    const moves = this.heap.receiveText((text, error) =>
      this.library._slidestar_hint(this.pointer, position, text, error));
    return moves ? moves.split(" ").map((move) => this.writeMoves(position, move)) : [];
  }

  estimate(board: Board): number {
    const value = this.heap.allocate(8);
    this.heap.attempt((error) => this.library._slidestar_estimate(this.pointer, this.position(board), value, 0, error));
    return this.heap.view.getFloat64(value, true);
  }

  /** Also returns the legal moves, as the library's letters. */
  private tryMoves(position: number, moves: Moves): [types.Attempt, string] {
    const text = this.heap.putText(String(moves));
    const notation = this.notation || this.library._slidestar_guess_notation(text);
    return this.heap.receive(
      (output, error) => this.library._slidestar_verify(this.pointer, position, text, notation, output, error),
      (block) => {
        const found = this.heap.read(structures.attempt, block);
        return [{ status: types.attemptStatuses[found.status], length: found.length, cost: found.cost,
                  end: this.boards.rowsOf(this.pointer, found), illegalMove: found.illegal || null }, found.moves];
      });
  }

  private legalLetters(position: number, moves: Moves): string {
    const [{ length, illegalMove }, letters] = this.tryMoves(position, moves);
    if (illegalMove) throw new SlidestarError("illegal-move", `move ${length + 1} (${illegalMove}) is not legal`);
    return letters;
  }

  rewrite(board: Board, moves: Moves, notation: types.Notation): string {
    const position = this.position(board);
    return this.writeMoves(position, this.legalLetters(position, moves), choice("notation", notation, types.notations));
  }

  verify(board: Board, moves: Moves): types.Attempt {
    return this.tryMoves(this.position(board), moves)[0];
  }

  grade(board: Board, moves: Moves): types.Grade {
    const position = this.position(board);
    const [attempt, letters] = this.tryMoves(position, moves);
    return this.heap.receive(
      (output, error) => this.library._slidestar_review(this.pointer, position, this.heap.putText(letters), output, error),
      (block) => {
        const { length, distances, better, lowerBound, proven } = this.heap.read(structures.grades, block);
        const memory = this.library.HEAPU8.buffer;
        return { ...attempt, distances: [...new Int32Array(memory, distances, length + 1)], lowerBound, proven: proven !== 0,
                 better: Array.from(new Uint32Array(memory, better, length), (text) => this.heap.getText(text)) };
      });
  }

  read(text: Board): types.Entry[] {
    return this.boards.readAll(this.pointer, text, this.shape);
  }

  goal(size: types.Size): Cell[][] {
    const [rows, columns] = shapeOf(size);
    const tiles = this.heap.allocate(2 * rows * columns);
    this.heap.attempt((error) => this.library._slidestar_get_goal(this.pointer, rows, columns, tiles, error));
    return this.boards.rowsOf(this.pointer, { rows, columns, tiles });
  }

  scramble(size: types.Size, length: types.Length | undefined, seed: number | bigint): Cell[][] {
    const [rows, columns] = shapeOf(size);
    if ((typeof seed !== "bigint" && !Number.isInteger(seed)) || BigInt.asUintN(64, BigInt(seed)) !== BigInt(seed))
      refuse("seed", seed, "a whole number of up to 64 bits");
    const state = this.heap.copy(BigUint64Array.of(BigInt(seed)));
    const tiles = this.heap.allocate(2 * rows * columns);
    const ends = length === undefined ? [-1] : [length].flat().map((end) => whole("length", end, 0, INT_MAX));
    if (ends.length !== 1 && ends.length !== 2) refuse("length", length, "a number or two");
    const { library, heap, pointer } = this;
    heap.attempt((error) => ends.length === 1
      ? library._slidestar_scramble(pointer, rows, columns, ends[0], state, tiles, error)
      : library._slidestar_scramble_between(pointer, rows, columns, ends[0], ends[1], state, tiles, heap.allocate(4), error));
    return this.boards.rowsOf(this.pointer, { rows, columns, tiles });
  }

  draw(board: Board, moves: string, isOptimal: boolean, secondsPerMove: number): string {
    const position = this.position(board);
    const [attempt, letters] = this.tryMoves(position, moves);
    if (attempt.status !== "valid") throw new SlidestarError("bad-input", "the moves do not solve the position");
    return this.heap.receiveText((svg, error) => this.library._slidestar_format_svg(
      this.pointer, position, this.heap.putText(letters), this.notation, Number(isOptimal), secondsPerMove, svg, error));
  }
}
