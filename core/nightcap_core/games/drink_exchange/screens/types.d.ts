type Drink = "beer" | "wine" | "cocktails" | "shots" | "soda";
type PerDrink = Record<Drink, number>;
type Units = Partial<PerDrink>;

interface Roll {
  drink: Drink | "all";
  direction: "up" | "down" | "pour_out";
  amount: number;
}

interface Holdings {
  coins: number;
  stock: PerDrink;
  worth: number;
}

interface Stage {
  type: "demand_moved" | "trades_filled" | "event_applied" | "dice_rolled";
  prices: PerDrink;
  worth: number[];
  excess?: Units;
  fills?: Units[];
  payouts?: number[];
  sold_out?: Drink[];
  spilled?: Drink[];
  poured?: Drink[];
  roll?: Roll;
}

interface Round {
  event: string;
  orders: Units[];
  autopilot: number[];
  stages: Stage[];
}

type Entry = "card" | "order" | "dice";

interface ExchangeTable {
  round: number;
  hour: string;
  event: string | null;
  tip_holder: number | null;
  tip: string | null;
  prices: PerDrink;
  seats: Holdings[];
  your_orders: { seat: number; units: Units }[];
  history: Round[];
  /** Only at a real table. */
  step?: Entry | "over";
  made_up?: { round: number; what: Entry }[];
}

type ExchangeView = View<ExchangeTable>;

interface RoundReview {
  round: number;
  hour: string;
  event: string;
  rolls: Roll[];
  seats: {
    order: Units;
    autopilot: boolean;
    worth_before: number;
    worth: number;
    trading: number;
    win_chance_before: number;
    win_chance: number;
    coach: { order: Units; trading: number; chance_gain: number; fault: boolean; as_good: Units[] };
  }[];
}

type ExchangeReview = Review<
  RoundReview,
  {
    worth: number;
    trading: number;
    luck: number;
    best_round: number;
    costliest_round: number;
    verdict: string;
  },
  { round: number; seat: number; before: number; after: number }
>;

interface Rulebook {
  drinks: Drink[];
  hours: string[];
  start_coins: number;
  start_price: number;
  max_demand_move: number;
  pour_out_from: number;
  sold_out_at: number;
  sold_out_pays: number;
  dice_reach: PerDrink;
  dice: Roll[];
  /** How many rolls a round has. */
  rolls: number;
  /** Names the way in which the seed deals cards and dice. */
  deal: number;
  events: Record<string, { title: string; moves: Units; halves: boolean }>;
}

/** The books at one moment. */
interface Books {
  prices: PerDrink;
  seats: Holdings[];
}

/** One step of a round's reveal. The first, without a stage, shows the orders. */
interface MarketMove {
  index: number;
  round: Round;
  stage?: Stage;
  before: Books;
  after: Books;
}

/** Someone who stands at a glass, and why. */
interface Drinker {
  seat: number;
  text: string;
  gain?: number;
}

type Crowd = Record<Drink, Drinker[]>;

/** One beat of the reveal, which stands for one or more `moments`. */
interface RevealAct extends MarketMove {
  moments: MarketMove[];
  heading: string;
  crowd: Crowd;
  rushed?: Drink;
  ms: number;
}
