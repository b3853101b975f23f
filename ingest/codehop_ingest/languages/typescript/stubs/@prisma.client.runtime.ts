// What is the same in every client that Prisma generates. `prisma.py` adds what a schema declares.
// `M` is a model. An object that is expected to be one of the next four names its fields.

export interface Arguments<M> { where: Where<M>; data: Values<M> }
export interface Filter<M> {}
export interface Selection<M> {}
export interface Data<M> {}
export type Where<M> = M & Filter<M>;
export type Values<M> = M & Data<M>;

export declare function validator<V>(): (value: V) => V;

export declare class Client<C> {
  $transaction<R>(run: (client: C) => R | Promise<R>, options?: any): Promise<R>;
  $transaction<R>(queries: Promise<R>[], options?: any): Promise<R[]>;
  $extends(extension: any): this;
  $primary(): this;
  $replica(): this;
  $queryRaw<R>(...query: any[]): Promise<R>;
  $queryRawUnsafe<R>(...query: any[]): Promise<R>;
  $executeRaw(...query: any[]): Promise<number>;
  $executeRawUnsafe(...query: any[]): Promise<number>;
}

interface Aggregate<M> { _count: M; _sum: M; _avg: M; _min: M; _max: M }

export interface Delegate<M> {
  fields: M;
  findUnique(query: Arguments<M>): Promise<M>;
  findUniqueOrThrow(query: Arguments<M>): Promise<M>;
  findFirst(query?: Arguments<M>): Promise<M>;
  findFirstOrThrow(query?: Arguments<M>): Promise<M>;
  findMany(query?: Arguments<M>): Promise<M[]>;
  count(query?: Arguments<M>): Promise<number>;
  aggregate(query: Arguments<M>): Promise<Aggregate<M>>;
  groupBy(query: Arguments<M>): Promise<(M & Aggregate<M>)[]>;
  create(query: Arguments<M>): Promise<M>;
  createManyAndReturn(query: Arguments<M>): Promise<M[]>;
  update(query: Arguments<M>): Promise<M>;
  updateManyAndReturn(query: Arguments<M>): Promise<M[]>;
  upsert(query: Arguments<M>): Promise<M>;
  delete(query: Arguments<M>): Promise<M>;
}
