// What a scene is made of. The server's `SceneView` has these shapes.

/** Text in parts. A number is a seat. */
type Line = (string | number)[];

/** A line that names nobody can be plain text. */
type Words = Line | string;

/** Whom a scene is about. */
interface Cast {
  seats: Player[];
  yours: number[];
  waiting: number[];
  /** What stands for a seat beside its name. */
  token(seat: number): Content;
  /** Everyone plays for themselves, and there may be too many to show. */
  crowd: boolean;
  /** Pictures are for a TV, which is much wider than it is high. */
  wide?: boolean;
  /** The newest view's, so that one that the host hides is gone from older pictures too. */
  drawings: ShownDrawing[];
}

/** Each is a colour, and then the x and y of each of its points. */
type Strokes = number[][];

interface ShownDrawing {
  id: string;
  strokes: Strokes;
  hidden: boolean;
}

/** Makes the listener that sends a command. */
type Answer = (command: Command) => () => unknown;

interface Ask {
  question: Line;
  options: Line[];
  columns: number;
  open: boolean;
  barred: number[];
  sketch?: boolean;
  /** If any option is a drawing, each one's id. */
  drawings?: (string | null)[];
}

interface OwnPart {
  seat: number;
  hand: Words[];
  /** So many of the last entries of `hand` are sentences. */
  told?: number;
  ask: Ask | null;
  answer: number | string | null;
}

type Mark = "good" | "bad";

interface Spot {
  label?: Words;
  level?: number;
  mark?: Mark;
  crowd?: number;
  by?: number[];
  drawing?: string;
}

interface Move {
  seat: number;
  at?: number;
  note?: string;
  cards?: string[];
  mark?: Mark;
  gain?: number;
}

interface Picture {
  kind: "answers" | "ballot" | "cards" | "faces" | "glass" | "grid" | "track";
  spots?: Spot[];
  moves?: Move[];
  span?: [number, number];
  columns?: number;
  headings?: Line[];
  settled?: number;
  round?: [number, number];
  title?: Line;
  step?: number;
  drawing?: string;
}

interface Scene {
  news: Line[];
  fresh: number;
  shown: Words[];
  tally: [number, string][];
  yours: OwnPart[];
  picture: Picture | null;
  reveals: Picture[];
  revealed: number;
  round: [number, number] | null;
  said: number;
  headline: Line;
  marks: [number, Words[]][];
  out: number[];
  asked: number[];
  race: boolean;
  /** The id of the one on display. */
  drawing?: string | null;
  drawings?: ShownDrawing[];
  ahead?: number[];
  step: number;
  own_scene: boolean;
  told: Record<string, unknown>[];
}
