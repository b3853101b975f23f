// What Svelte's stores do with the project's types.

export interface Readable<T> {
  __stored__: T;
  subscribe(run: (value: T) => void): any;
}
export interface Writable<T> extends Readable<T> {
  update(change: (value: T) => T): void;
}

export declare function readable<T>(value?: T, start?: any): Readable<T>;
export declare function writable<T>(value?: T, start?: any): Writable<T>;
export declare function get<T>(store: Readable<T>): T;
