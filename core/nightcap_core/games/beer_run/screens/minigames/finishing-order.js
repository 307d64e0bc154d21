// A crowd's places while the host enters them: groups of level seats, and where the next name goes.

export class FinishingOrder {
  /** The group before which the next name goes, if not at the end. @type {number | undefined} */
  before;
  tying = false;
  /** @type {number | undefined} */
  #latest;

  /** @param {number[][]} groups */
  constructor(groups) {
    this.groups = groups.map((group) => [...group]);
  }

  /** 0 for a seat that has none. @param {number} seat */
  placeOf(seat) {
    const at = this.groups.findIndex((group) => group.includes(seat));
    return at < 0 ? 0 : this.placeAt(at);
  }

  /** @param {number} at */
  placeAt(at) {
    return this.groups.slice(0, at).flat().length + 1;
  }

  /** The group that the next name starts, or joins in a tie. */
  get next() {
    return this.before ?? this.end;
  }

  get end() {
    const { length } = this.groups;
    return this.tying && length ? length - 1 : length;
  }

  /** The seat that "Undo" takes out. */
  get latest() {
    const seats = this.groups.flat();
    return seats.find((seat) => seat === this.#latest) ?? seats.pop();
  }

  /** A second tap takes the name out again. @param {number} seat */
  tap(seat) {
    const { groups, next } = this;
    if (this.placeOf(seat)) {
      const left = groups.map((group) => group.filter((one) => one !== seat));
      this.groups = left.filter((group) => group.length);
    } else if (this.tying && groups[next]) groups[next].push(seat);
    else groups.splice(next, 0, [seat]);
    this.#latest = seat;
    this.before = undefined;
  }
}
