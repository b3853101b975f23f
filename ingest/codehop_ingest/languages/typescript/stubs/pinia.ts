// What Pinia's stores do with the project's types.

interface _Options<S, G, A> {
  state: () => S;
  getters: G;
  actions: A;
}

export declare function defineStore<S = never, G = never, A = never, T = never>(
  id: string | _Options<S, G, A>,
  definition?: _Options<S, G, A> | (() => T),
  options?: any,
): (pinia?: any) => S & G & A & T;
export declare function storeToRefs<T>(store: T): T;
export declare function mapActions<T>(useStore: () => T, names: any): T;
