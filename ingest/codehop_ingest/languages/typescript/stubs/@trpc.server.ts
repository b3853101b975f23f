// A router is the table of its procedures, on the server and in a client alike. A procedure also
// counts as its result, so that a router stands for the types that are inferred from it.

interface Fetched<R> { data: R }
interface Mutation<R> { data: R; mutateAsync(input?: any, options?: any): Promise<R> }

interface Procedure<R> {
  query(input?: any, options?: any): Promise<R>;
  mutate(input?: any, options?: any): Promise<R>;
  fetch(input?: any, options?: any): Promise<R>;
  useQuery(input?: any, options?: any): Fetched<R>;
  useSuspenseQuery(input?: any, options?: any): [R, Fetched<R>];
  useInfiniteQuery(input?: any, options?: any): Fetched<{ pages: R[] }>;
  useMutation(options?: any): Mutation<R>;
}

interface ProcedureBuilder {
  input(parser: any): this;
  output(parser: any): this;
  meta(meta: any): this;
  use(middleware: any): this;
  query<R>(resolver: (options: any) => R | Promise<R>): R & Procedure<R>;
  mutation<R>(resolver: (options: any) => R | Promise<R>): R & Procedure<R>;
}

interface Root {
  procedure: ProcedureBuilder;
  router<T>(procedures: T): T;
  mergeRouters<A, B>(first: A, second: B, ...others: any[]): A & B;
}

interface Builder {
  context<C>(): this;
  meta<M>(): this;
  create(options?: any): Root;
}

export declare const initTRPC: Builder;
export type inferRouterOutputs<T> = T;
