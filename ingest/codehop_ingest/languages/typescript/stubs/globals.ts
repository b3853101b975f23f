// What the standard library does with the project's types. A member that is not listed is external.
// `__item__` is what a loop draws from an iterator, and `__awaited__` what `await` gives.

// Markers, which `resolve/registry.py` explains.
declare class _Named {}
declare class _ClassOrName<T> {}

type Partial<T> = T;
type Required<T> = T;
type Readonly<T> = T;
type NonNullable<T> = T;
type NoInfer<T> = T;
type Pick<T, K> = T;
type Omit<T, K> = T;
type Exclude<T, U> = T;
type Extract<T, U> = T;
type ReadonlyArray<T> = Array<T>;
type ArrayLike<T> = Array<T>;
type ReadonlySet<T> = Set<T>;
type ReadonlyMap<K, V> = Map<K, V>;
type PromiseLike<T> = Promise<T>;
type IterableIterator<T> = Iterator<T>;
type AsyncIterableIterator<T> = AsyncIterator<T>;

interface Record<K, V> { [key: string]: V }
interface IteratorResult<T> { value: T }
interface PromiseSettledResult<T> { value: T }

declare class Object {
  toString(): string;
  hasOwnProperty(key: any): boolean;
  static keys(object: any): string[];
  static values<V>(object: Record<string, V>): V[];
  static entries<V>(object: Record<string, V>): [string, V][];
  static fromEntries<V>(entries: Iterable<[any, V]>): Record<string, V>;
  static groupBy<T>(items: Iterable<T>, key: (item: T) => any): Record<string, T[]>;
  static assign<T, A, B, C>(target: T, a?: A, b?: B, c?: C): T | A | B | C;
  static create<T>(prototype: T, properties?: any): T;
  static freeze<T>(object: T): T;
  static seal<T>(object: T): T;
  static defineProperty<T>(object: T, key: any, property: any): T;
  static setPrototypeOf<T>(object: T, prototype: any): T;
}

// `F` is the function whose member is asked for.
declare class Function<F> {
  call: F;
  apply: F;
  bind(...values: any[]): F;
}

declare class Number {}
declare class Boolean {}
declare class RegExp {}
declare class String implements Iterable<string> {
  split(separator?: any, limit?: number): string[];
  slice(start?: number, end?: number): string;
  substring(start?: number, end?: number): string;
  replace(pattern: any, replacement: any): string;
  replaceAll(pattern: any, replacement: any): string;
  trim(): string;
  toLowerCase(): string;
  toUpperCase(): string;
}

interface Iterable<T> {
  [Symbol.iterator](): Iterator<T>;
}

interface AsyncIterable<T> {
  [Symbol.asyncIterator](): AsyncIterator<T>;
}

interface Iterator<T> extends Iterable<T> {
  __item__: T;
  next(value?: any): IteratorResult<T>;
  map<U>(transform: (item: T, index: number) => U): Iterator<U>;
  filter(test: (item: T, index: number) => any): Iterator<T>;
  find(test: (item: T, index: number) => any): T;
  forEach(visit: (item: T, index: number) => any): void;
  toArray(): T[];
}

interface AsyncIterator<T> extends AsyncIterable<T> {
  __item__: T;
  next(value?: any): Promise<IteratorResult<T>>;
}

interface Generator<T> extends Iterator<T> {}
interface AsyncGenerator<T> extends AsyncIterator<T> {}

declare class Array<T> implements Iterable<T> {
  [index: number]: T;
  static from<T>(items: Iterable<T>): T[];
  static from<T, U>(items: Iterable<T>, transform: (item: T, index: number) => U): U[];
  static of<T>(...items: T[]): T[];
  length: number;
  [Symbol.asyncIterator](): AsyncIterator<T>;
  at(index: number): T;
  pop(): T;
  shift(): T;
  push(...items: T[]): number;
  unshift(...items: T[]): number;
  join(separator?: string): string;
  concat<U>(...items: (U | U[])[]): (T | U)[];
  slice(start?: number, end?: number): T[];
  splice(start: number, count?: number, ...items: T[]): T[];
  toSpliced(start: number, count?: number, ...items: T[]): T[];
  with(index: number, item: T): T[];
  fill<U>(item: U, start?: number, end?: number): U[];
  reverse(): T[];
  toReversed(): T[];
  sort(compare?: (a: T, b: T) => number): T[];
  toSorted(compare?: (a: T, b: T) => number): T[];
  flat(depth?: number): (T | T[number])[];
  map<U>(transform: (item: T, index: number, all: T[]) => U, self?: any): U[];
  flatMap<U>(transform: (item: T, index: number, all: T[]) => U | U[], self?: any): U[];
  filter<S = T>(test: (item: T, index: number, all: T[]) => item is S, self?: any): S[];
  find<S = T>(test: (item: T, index: number, all: T[]) => item is S, self?: any): S;
  findLast<S = T>(test: (item: T, index: number, all: T[]) => item is S, self?: any): S;
  findIndex(test: (item: T, index: number, all: T[]) => any, self?: any): number;
  findLastIndex(test: (item: T, index: number, all: T[]) => any, self?: any): number;
  some(test: (item: T, index: number, all: T[]) => any, self?: any): boolean;
  every(test: (item: T, index: number, all: T[]) => any, self?: any): boolean;
  forEach(visit: (item: T, index: number, all: T[]) => any, self?: any): void;
  reduce(step: (total: T, item: T, index: number, all: T[]) => any): T;
  reduce<U>(step: (total: U, item: T, index: number, all: T[]) => any, first: U): U;
  reduceRight(step: (total: T, item: T, index: number, all: T[]) => any): T;
  reduceRight<U>(step: (total: U, item: T, index: number, all: T[]) => any, first: U): U;
  values(): Iterator<T>;
  entries(): Iterator<[number, T]>;
}

declare class Set<T> implements Iterable<T> {
  constructor(items?: Iterable<T>);
  add(item: T): this;
  forEach(visit: (item: T, again: T, all: Set<T>) => any): void;
  keys(): Iterator<T>;
  values(): Iterator<T>;
  entries(): Iterator<[T, T]>;
  union(other: any): Set<T>;
  intersection(other: any): Set<T>;
  difference(other: any): Set<T>;
}

declare class Map<K, V> implements Iterable<[K, V]> {
  static groupBy<K, T>(items: Iterable<T>, key: (item: T) => K): Map<K, T[]>;
  constructor(entries?: Iterable<[K, V]>);
  get(key: K): V;
  set(key: K, value: V): this;
  forEach(visit: (value: V, key: K, all: Map<K, V>) => any): void;
  keys(): Iterator<K>;
  values(): Iterator<V>;
  entries(): Iterator<[K, V]>;
}

declare class WeakMap<K, V> {
  get(key: K): V;
  set(key: K, value: V): this;
}

declare class WeakRef<T> {
  constructor(target: T);
  deref(): T;
}

declare class Promise<T> {
  static resolve<T>(value?: T | Promise<T>): Promise<T>;
  static all<T>(values: Iterable<T | Promise<T>>): Promise<T[]>;
  static allSettled<T>(values: Iterable<T | Promise<T>>): Promise<PromiseSettledResult<T>[]>;
  static race<T>(values: Iterable<T | Promise<T>>): Promise<T>;
  static any<T>(values: Iterable<T | Promise<T>>): Promise<T>;
  constructor(run: (resolve: typeof Promise.resolve, reject: typeof Promise.reject) => any);
  __awaited__: T;
  then<U>(done?: (value: T) => U | Promise<U>, failed?: (error: any) => any): Promise<U>;
  catch(failed?: (error: any) => any): Promise<T>;
  finally(settled?: () => any): Promise<T>;
}

declare function structuredClone<T>(value: T, options?: any): T;

// Svelte's runes and Vue's macros, which their compilers provide.
declare function $state<T>(value?: T): T;
declare namespace $state {
  export function raw<T>(value?: T): T;
  export function snapshot<T>(value: T): T;
}
declare function $derived<T>(value: T): T;
declare namespace $derived {
  export function by<T>(compute: () => T): T;
}
declare function $bindable<T>(otherwise?: T): T;
declare function defineProps<T>(names?: any): T;
declare function withDefaults<T>(props: T, defaults: any): T;
declare function defineModel<T>(name?: any, options?: any): { value: T; __unref__: T };
