// What Zustand's stores do with the project's types.

// `T` is the state's declared type. `Returned` is the object that the store is made from, which
// holds the actions themselves.
type _Set<S> = (next: (state: S) => any, ...rest: any[]) => void;
export type _Creator<T, Returned> = (
  set: _Set<T | Returned>,
  get: () => T | Returned,
  api: any,
) => T & Returned;
export type StateCreator<T, A = never, B = never, U = T> = (
  set: _Set<T>,
  get: () => T,
  api: any,
) => U;

export interface StoreApi<S> {
  <U = S>(selector?: (state: S) => U, equal?: any): U;
  getState(): S;
  getInitialState(): S;
  setState: _Set<S>;
  subscribe(listener: (state: S, previous: S) => any): any;
}
export type UseBoundStore<Api> = Api;

interface _Curried<T> {
  <Returned>(creator: _Creator<T, Returned>): StoreApi<T | Returned>;
}

export declare function create<T = never>(): _Curried<T>;
export declare function create<T = never, Returned = never>(
  creator: _Creator<T, Returned>,
  equal?: any,
): StoreApi<T | Returned>;
export declare function createStore<T = never>(): _Curried<T>;
export declare function createStore<T = never, Returned = never>(
  creator: _Creator<T, Returned>,
  equal?: any,
): StoreApi<T | Returned>;
export declare function useStore<S, U = S>(store: StoreApi<S>, selector?: (state: S) => U): U;

export default create;
