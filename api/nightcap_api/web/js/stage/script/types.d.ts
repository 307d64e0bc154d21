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
  sitting_out: number[];
  sketching: boolean;
}

type ScriptView = View<ScriptTable>;

type ScriptGame = Game<{
  rules: string[];
  crowd_rules: string[];
  crowd_from: number | null;
  scored_in: string | null;
  people_only: boolean;
  /** The house rule that is the number of questions. */
  question_counter?: string | null;
  /** Each line-up's table sizes. */
  teams: Record<string, number[]>;
}>;
