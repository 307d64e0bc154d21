// The public API's shapes, and the client's own. /openapi.json has the former in full.

interface Tag {
  tag: string;
  props: Record<string, any>;
  children: VNode[];
}
type VNode = Tag | string;
type Content = VNode | number | false | null | undefined | Content[];

interface Page {
  title(): string;
  render(): Content;
  close?(): void;
}

type Command = { type: string } & Record<string, unknown>;

interface Problem {
  status: number;
  code: string;
  detail: string;
}

interface Player {
  name: string;
  homie: string | null;
  // The rest is not from the API: `withMarks` sets it.
  bot?: boolean;
  away?: boolean;
  face?: string | null;
  /** It lasts the evening, and also picks a Homie's face and manner. */
  colour?: number;
  /** The name of the guest who left this seat to a Homie. */
  heldFor?: string;
  /** The span of letters that tells this name from a similar one. */
  tail?: [number, number];
}

interface Reaction {
  reaction: string;
  seat: number | null;
  backs?: number;
}

interface Evening {
  nights: PastNight[];
  standings: (Player & { place: number; wins: number; points: number; seat: number | null })[];
}

/** One step of the podium. */
interface Step {
  place: number;
  seats: number[];
  face: Content;
  name: string;
  tail?: Player["tail"];
  score: string | number;
}

interface Award {
  title: string;
  sign: IconName;
  who: string;
  feat: string;
}

/** How a night ended, for the picture. `verdict` names the winner, whoever is looking. */
interface Result {
  verdict: string;
  steps: Step[];
  awards?: Award[];
}

interface Prompt {
  key: string;
  seat: number;
  kind: string;
  deadline: number | null;
  choices?: Command[];
}

interface View<Table = any> {
  night: string;
  game: string;
  rules: string;
  phase: "lobby" | "playing" | "over";
  seq: number;
  seed_hash: string;
  seed: string | null;
  seed_chosen: boolean;
  winners: number[] | null;
  ended_early: boolean;
  code: string | null;
  options: Record<string, any>;
  seats: Player[];
  vacated: number[];
  on_autopilot: number[];
  bots: number[];
  warnings: string[];
  host: number | null;
  hosting: boolean;
  paused: boolean;
  locked: boolean;
  kept_out: string[];
  veiled: number[];
  yours: number[];
  waiting: number[];
  deadline: number | null;
  prompts: Prompt[];
  table: Table;
  rematch: string | null;
  rematch_of: string | null;
  faces: (string | null)[];
  colours: number[];
  reactions: boolean;
  speed: "relaxed" | "normal" | "brisk";
  time_scale: number;
  opening: { ends: number; brief: boolean; skipped: number[] } | null;
  unhosted: boolean;
  absent_host: number | null;
  evening_code: string | null;
  away: number[];
  host_away: boolean;
  choosing: boolean;
  finale: { slide: string; at: number; edition: number } | null;
  goes_on_at: number | null;
  claims: { id: string; seat: number; allowed: boolean }[];
  tickets: number[];
  fault: { detail: string; method: string; blank: boolean } | null;
  rolled_back: boolean;
  fork_of: ForkOf | null;
  repeatable: string[];
  imported: boolean;
  moves: ShownMove[];
  places: number[];
  options_fixed: boolean;
  reviewable: boolean;
}

/** A fork of the first releases has no `step`, and a night that was ended early no `winners`. */
interface ForkOf {
  night: string;
  round: number;
  seat: number;
  others: string;
  scores: number[][];
  step?: number;
  winners?: number[];
  places?: number[];
  is_fork?: boolean;
}

/** Without a `text`, the move is a secret. */
interface ShownMove {
  seq: number;
  seat: number | null;
  text: string | null;
}

type Schema = Record<string, any>;

interface GameInfo<Reference = any> {
  id: string;
  rules: string;
  title: string;
  pitch: string;
  min_seats: number;
  max_seats: number;
  homies: string[];
  characters: Record<string, string>;
  homies_fill_in: boolean;
  reference: Reference;
  options: Record<string, any>;
  options_schema: Schema;
  commands_schema: Schema;
  screens: string | null;
  listing: Listing;
  picture: string | null;
  people_only: boolean;
}

/** A game whose screens have loaded. */
interface Game<Reference = any> extends Omit<GameInfo<Reference>, "screens"> {
  screens: GameScreens;
}

interface PastNight {
  night: string;
  game: string;
  phase: View["phase"];
  opened_at: number;
  updated_at: number;
  chosen_seed: string | null;
  unplayed: boolean;
  seats: Player[];
  yours: number[];
  winners: number[] | null;
  fork: boolean;
}

/** Every other key is one of the game's own tallies. */
type GameRecord = { game: string } & Record<string, any>;

interface Review<Round = any, Total = any, TurningPoint = any> {
  seats: Player[];
  forkable: boolean;
  rounds: Round[];
  totals: Total[];
  turning_point: TurningPoint;
  method: "model" | "playouts";
  /** By seat, the chance to win after a step. Not every step has one. */
  chances: { step: number; round: number; chances: number[] }[];
  moments: Moment[];
  splits: {
    start: number;
    luck: number;
    choice: number;
    error: number;
    /** What the minigames did, and the luck and choice between them. */
    apart: { minigames: number; luck: number; choice: number; error: number } | null;
  }[];
}

/** A swing of one seat's chance, in the steps after `since` and up to `step`. */
interface Moment {
  step: number;
  since: number;
  round: number;
  seat: number;
  before: number;
  after: number;
  cause: "luck" | "choice";
  caption: string;
}

/** A review, with one seat picked out. */
interface ReviewContext {
  view: View;
  game: Game;
  review: Review;
  seat: number;
  fork(round: number): void;
}

interface LogRecord {
  seq: number;
  by: "guest" | "host" | "homie" | "autopilot";
  seat: number | null;
  prompt: string | null;
  command: Command;
  events: Command[];
}

/** `secret` takes the place of `move` for whoever looks through `seat`. */
interface StepCaption {
  step: number;
  weight: 0 | 1 | 2 | 3;
  seat?: number;
  move?: string;
  secret?: string;
  news?: string[];
  main?: number;
}

interface Captions {
  steps: StepCaption[];
  chapters: { step: number; round: number | null; name: string }[];
}

type IconName = import("./ui/icons.js").IconName;
type Session = import("./pages/night/session.js").Session;

/** One step of a replay, beside the night's end. */
interface ReplayStep {
  view: View;
  last: View;
  record: LogRecord;
  game: Game;
  review?: Review;
  /** For the highlights, which show only the `stage`, and tell the step in their own words. */
  brief?: boolean;
}

interface Slide {
  title: string;
  /** What it says in the game's opening, if it is part of that. */
  brief?: string;
  text: string;
  scene(frame: number): Content;
}

/** What is known of a game before its screens load. */
interface Listing {
  minutes?: number;
  group?: string;
  /** The fewest and the most people that it suits. */
  best?: [number, number];
  one_device?: boolean;
  /** What this client opens a night with. */
  options?: object;
  lengths?: Length[];
  shortcuts?: Shortcut[];
  pages?: string[];
}

interface Length {
  label: string;
  time: string;
  options: object;
}

interface Shortcut {
  label: string;
  icon: IconName;
  game: string;
  homies: string[];
  seed?: string;
  mode?: string;
}

/** The default export of a game's `index.js`. */
type OwnScreens = Partial<GameScreens> & { styles?: string[] };

interface GamePage {
  title: string;
  tools?: Content;
  render(): Content;
}

/** All that the pages know of a game. */
interface GameScreens {
  play(session: Session, beats: Beats<any>): PlayScreen;
  /** Only the table, which the plain page then puts in its screens for play and replay. */
  table?(view: View, game: Game): Content;
  replay(step: ReplayStep): { stage: Content; side: Content; layout?: string };
  /** What a review says of the whole night, and of one seat. */
  review?(context: ReviewContext): { night: Content; seat: Content };
  roundName?(round: number, game: Game): string;
  /** In place of the server's rounds: the name of the one that this record opens, if any. */
  chapter?(record: LogRecord, game: Game): string | null;
  /** In place of the server's words: what an answer did, with nothing secret in it. */
  describe?(record: LogRecord, view: View): string;
  howItWorks(game: Game): void;
  /** What the game opens with. Its slides share the time. */
  opening(session: Session): OpeningSlide[];
  /** Plays them. The client adds it. */
  open?(session: Session): import("./teaching/opening.js").Opening;
  /** The host's controls for the options. */
  options(session: Session): Content;
  /** If the listing says `one_device`, what the lobby shows in place of the invitation. */
  oneDevice?(game: Game): Content;
  /** A card in the lobby that says what the game is. */
  about?(session: Session): Content;
  /** The lobby's seats, if they are more than a list. */
  seating?(session: Session): Content;
  /** More for a seat's menu: labels, and what each sends. */
  seatActions?(session: Session, seat: number): [string, Command][];
  /** Those that the listing names. */
  pages?: Record<string, (game: Game) => GamePage | Promise<GamePage>>;
  /** Gives up the game's own screens for the plain page. The client adds it. */
  fallBack?(error: unknown): void;
}
