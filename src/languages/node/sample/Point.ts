export class Point {
  #x: number;
  private readonly y: number;

  constructor(x = 0, y = 0) {
    if (x < 0) throw new RangeError("negative");
    this.#x = x;
    this.y = y;
  }

  getX(): number {
    return this.#x;
  }

  getY(): number {
    return this.y;
  }

  move(by: number): void {
    this.#x += by;
  }

  toString(): string {
    return `(${this.#x}, ${this.y})`;
  }

  equals(other: unknown): boolean {
    return other instanceof Point && this.#x === other.#x && this.y === other.y;
  }
}
