// An evening's recap, as the API gives it.

interface Recap {
  began_at: number;
  standings: Evening["standings"];
  games: RecapGame[];
  awards: EveningAward[];
  answers: Favourite[];
  drawings: Favourite[];
  pending: number;
}

interface RecapGame {
  night: string;
  title: string;
  seats: Player[];
  winners: number[];
  places: number[];
  story: (Pick<Review, "chances" | "moments"> & { turn: number | null }) | null;
  hosting: boolean;
}

/** `who` are indexes into the standings. */
interface EveningAward {
  kind: string;
  title: string;
  who: number[];
  evidence: string;
}

interface Favourite {
  game: number;
  exhibit: {
    seats: number[];
    feat: "fooled" | "recognised" | "voted";
    fans: number[];
    voters: number[];
    text: string;
    about: (string | number)[];
    drawing: string | null;
    strokes: Strokes;
  };
}
