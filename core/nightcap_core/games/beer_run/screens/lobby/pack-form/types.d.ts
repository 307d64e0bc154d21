// A card pack, as the API has it and as its form keeps it.

interface PackCard<Rules = string[]> {
  title: string;
  rules: Rules;
  piles: string[];
  supplies?: string[];
  complex?: boolean;
  water?: boolean;
}

interface Pack {
  name: string;
  card: PackCard[];
  drunk: DrunkCard[];
  question: { game: string; text: string; whole?: boolean }[];
}

/** A pack as it was typed, with its mistakes. Rules stand one a line. */
interface TypedPack {
  name: string;
  card: PackCard<string>[];
  drunk: DrunkCard[];
  question: Pack["question"];
}
