// A group, as the API gives it.

interface GroupMember {
  id: string;
  name: string;
  face: string | null;
  colour: number;
  /** Not from the API: `toldApart` sets it. */
  tail?: Player["tail"];
}

interface RatedMember extends GroupMember {
  rating: number;
  provisional: boolean;
  games: number;
  wins: number;
  evenings: number;
  titles: number;
}

interface MemberStanding extends GroupMember {
  place: number;
  points: number;
  wins: number;
  games: number;
}

interface Season {
  number: number;
  name: string;
  started_at: number;
  ended_at: number | null;
  games: number;
  champions: GroupMember[];
}

interface SeasonTable extends Season {
  standings: MemberStanding[];
}

interface GroupEvening {
  id: string;
  night: string;
  began_at: number;
  champions: GroupMember[];
  standings: MemberStanding[];
  games: { night: string; game: string; winners: GroupMember[] }[];
}

interface GroupPack {
  id: string;
  name: string;
  game: string;
  questions: number;
  shared: boolean;
}

interface GroupCode {
  code: string;
  name: string;
}

interface GroupInfo extends GroupCode {
  created_at: number;
  hosting: boolean;
  hosts_only: boolean;
  tonight: {
    night: string | null;
    code: string | null;
    game: string;
    phase: View["phase"];
    people: number;
  } | null;
  members: RatedMember[];
  season: SeasonTable;
  seasons: Season[];
  evenings: { evenings: GroupEvening[]; next: string | null };
  packs: GroupPack[];
}

interface MemberGame {
  night: string;
  game: string;
  ended_at: number;
  seat: number;
  players: number;
  place: number;
  points: number;
  rating: number;
  rating_change: number;
}

interface MemberInfo {
  member: RatedMember;
  other_names: string[];
  by_game: { game: string; rating: number; provisional: boolean; games: number; wins: number }[];
  rivals: (GroupMember & { ahead: number; behind: number; level: number })[];
  history: { games: MemberGame[]; next: string | null };
}

interface RoomGroup {
  name: string;
  code: string | null;
  hosting: boolean;
  members: GroupMember[];
  last_champion: { members: GroupMember[]; points: number; began_at: number } | null;
  packs: GroupPack[];
}

/** What a browser remembers of a group. `me` is a member's id, and `key` the recovery key. */
interface KnownGroup extends GroupCode {
  me?: string;
  key?: string;
}
