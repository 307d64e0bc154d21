// The server's `ScriptTable`, and what its game's `reference` holds.

interface ScriptTable {
  sides: number[][];
  crowd: boolean;
  step: number;
  scene: Scene;
  places: number[];
  grace: number;
  seconds: number | null;
  lead_in: number;
  typed: boolean;
  sketching: boolean;
}

type ScriptView = View<ScriptTable>;

type ScriptGame = Game<{
  rules: string[];
  crowd_rules: string[];
  crowd_from: number | null;
  scored_in: string | null;
  people_only: boolean;
  /** Each line-up's table sizes. */
  teams: Record<string, number[]>;
}>;

/** A line of news on the stage. It is `fresh` if it is the last step's, or has yet to be read. */
interface NewsLine {
  line: Line;
  fresh: boolean;
}

/** One player alone, or a team. `place` is by the scores so far, until the game has its own. */
interface Standing {
  side: number;
  seats: number[];
  score: string;
  place: number;
  out: boolean;
}
