// The server's `Lesson`.

interface Lesson {
  sentence: string;
  example: Example | null;
  at_the_table: string;
}

interface Example {
  sides: number[][];
  scored_in: string | null;
  /** With a `seat`, a question and that seat's answer. Without, a reveal. */
  frames: { scene: Scene; seat?: number; answer?: Line }[];
}

/** A slide of an opening. With `fills`, its scene takes the room that is left, and is not scaled. */
interface OpeningSlide {
  text: string;
  scene?(frame: number): Content;
  look?: string;
  fills?: boolean;
}
