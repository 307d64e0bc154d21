// A host's own questions, as the server reads them and as their dialog is opened.

interface Remark {
  line: number;
  text: string;
  why: string;
}

interface ShownQuestion {
  line: number | null;
  text: string;
  answer: string;
  wrong: string[];
  more: Record<string, string>;
}

interface PackPreview {
  questions: ShownQuestion[];
  problems: Remark[];
  skipped: Remark[];
  notes: string[];
  doubt: string | null;
  columns: { heading: string; sample: string; role: string }[];
  roles: string[];
}

interface ReadPack {
  pack: any;
  warning: string | null;
  preview: PackPreview;
  text: string;
  code_pages?: Record<string, string>;
}

/** What the questions are for: a night's session, or without a `view`, a pack that is only saved. */
interface QuestionsHome {
  night: string;
  view?: Pick<View, "phase">;
  game: Pick<GameInfo, "options_schema">;
  readPack(file: Blob, query?: Record<string, string>): Promise<ReadPack>;
}

interface OwnQuestions {
  /** The browser keeps the text under it. */
  key: string;
  /** Puts the questions into the night, or takes them out, and resolves to whether that worked. */
  use(pack: any): Promise<boolean>;
  /** Whether the night has the questions that the browser keeps. */
  inUse?: boolean;
  title?: string;
  /** The minigame that they are for. */
  card?: string;
  /** To begin with, if the browser keeps no text. */
  text?: string;
  /** To begin with, whatever it keeps. */
  file?: File;
  /** Shown above the preview. */
  extra?(count: number): Content;
  /** In place of closing, after "Done". */
  back?(): void;
}

interface KeptQuestions {
  text: string;
  columns: string[];
  start: number;
  /** How many were last used. */
  count: number;
  /** What the lobby of `night` warns of. */
  trouble: string;
  night: string;
}
