// What the show is made of. docs/authors/screens.md explains each part.

/** A scene, and who plays it. */
interface Act {
  cast: Cast;
  /** Each side's seats. */
  sides: number[][];
  scene: Scene;
  tv: boolean;
  /** What a score is called, or null for none. Without it, a tally of numbers is points. */
  scoredIn?: string | null;
  /** Stands in for the question where the script announces none. */
  pitch?: string;
  /** By seat, once it is over. */
  places?: number[];
  /** The seats of Homies who are in no side. */
  sittingOut?: number[];
}

/** One tile in the row of players. */
interface Contestant {
  seats: number[];
  side?: number;
  score?: Content;
  place?: number;
  leads?: boolean;
  /** It is their turn. */
  current?: boolean;
  gain?: number;
  below?: Content;
}

interface ShowBeat extends Beat {
  kind: "moves" | "verdict" | "entry" | "news" | "scores";
  show(ms: number): Slots;
  picture?: Picture;
  round?: Scene["round"];
  /** By seat, before and after, on the beat in which they change. */
  scores?: [number[], number[]];
  /** The running numbers of what has been told once it is over. */
  told?: { pictures: number[]; lines: number[] };
}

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
