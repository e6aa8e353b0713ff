export class Counter {
  private count: number;
  constructor(count: number) {
    this.count = count;
  }
  getCount(): number {
    return this.count;
  }
  next(): Counter {
    return new Counter(this.count + 1);
  }
  static half(n: number): number {
    return n / 2;
  }
  static first(values: number[]): number {
    return values[0];
  }
}
