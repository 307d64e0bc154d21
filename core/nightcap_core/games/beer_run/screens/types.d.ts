// Beer Run's view. A team leaves out whatever is 0 or empty.

type Score = "beers" | "coins" | "wins" | "points";
type Scores = Partial<Record<Score, number>>;
type Gain = { team: number } & Scores;
/** One of the feed's events. */
type Told = { type: string } & Record<string, any>;

interface Team extends Scores {
  seats: number[];
  place: number;
  space?: number;
  distance?: number;
  items?: string[];
  presence?: "quiet" | "away";
}

interface DrunkCard {
  title: string;
  text: string;
  coins?: number;
  each?: number;
  steps?: number;
  items?: number;
  dare?: boolean;
  gamble?: number;
  rival?: number;
}

interface Layout {
  spaces: string[];
  sites: number[];
  streets?: number[][];
  cells?: [number, number][];
}

interface BoardState {
  layout: Layout;
  spills: [number, number][];
  discount: number;
  beers: number[];
  shop: string[];
  colours: string[];
  turn: number | null;
  steps_left: number;
  dare: DrunkCard | null;
}

interface MinigameCard {
  id: string;
  title: string;
  table: string[];
  phone: string[];
  crowd: string[];
  crowd_table: string[];
  piles: string[];
  supplies: string[];
  complex: boolean;
  people_only: boolean;
  water: boolean;
  house: boolean;
}

interface Minigame {
  purpose: "round" | "battle" | "showdown" | "coin";
  pile: string | null;
  sides: number[][];
  players: number[][];
  stake: number;
  step: "intro" | "phone" | "table" | "correction" | "done";
  card: MinigameCard;
  random: boolean;
  forms: ("phone" | "table")[];
  scene: Scene | null;
  result: Told | null;
  to_pick: string[];
  sitting_out: number[];
  overturned: number[][];
}

interface RunTable {
  round: number;
  rounds: number | null;
  to_wins: number | null;
  scores: Score[];
  teams: Team[];
  board: BoardState | null;
  minigame: Minigame | null;
  last: Minigame | null;
  earlier: Minigame[];
  closing: boolean;
  bonuses: { wins: number[]; distance: number[] } | null;
  feed: Told[];
  told: number;
  last_call: boolean;
  question: number;
  grace: number;
}
type RunView = View<RunTable>;

interface Item {
  id: string;
  title: string;
  text: string;
  price: number;
}

/** Only the version with a board has more than `cards`. */
interface RunBox {
  cards: MinigameCard[];
  people_from?: number;
  board?: Layout;
  crawl?: { board: Layout; items: Record<string, Item> };
  items: Record<string, Item>;
  start_coins: number;
  beer_price: number;
  space_coins: number;
  win_coins: number;
}

/** An event with its place in the feed. */
type Numbered = { event: Told; number: number };

/** A beat, with the table as it stood just after it. */
interface Happening extends Beat {
  event: Told;
  /** Up to 0, it is only a key: a card to read, a reveal and a bonus beer are not in the feed. */
  number: number;
  table: RunTable;
  /** Those of the feed that it stands for. */
  events?: Numbered[];
  /** On the board: the events that are told at once, and all of their turn so far. */
  moment?: Told[];
  turn?: Told[];
  /** The beats of one minigame share this, so that a hidden answer leaves them all. */
  shown?: { minigame: Minigame };
  /** Draws a part of a minigame's reveal, which belongs to that `round` and may move no more. */
  slots?: (ms: number) => Slots;
  round?: Scene["round"];
  kind?: string;
  isStill?: boolean;
  /** It stays up beside the next move's controls. After the glance, it gives way to whatever needs the stage. */
  lingers?: "for a glance" | "at leisure";
}
