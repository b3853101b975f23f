// What React's hooks and wrappers do with the project's types.

export type FC<P> = (props: P) => any;
export type FunctionComponent<P> = (props: P) => any;
export type ComponentType<P> = (props: P) => any;
export type PropsWithChildren<P> = P;
export type MutableRefObject<T> = RefObject<T>;

export interface RefObject<T> { current: T }
export interface Context<T> { __value__: T }

export declare class Component<P, S> {
  props: P;
  state: S;
}
export declare class PureComponent<P, S> extends Component<P, S> {}

declare function setState<T>(next: T | ((previous: T) => T)): void;

export declare function useState<T>(first?: T | (() => T)): [T, typeof setState<T>];
export declare function useReducer<S>(step: (state: S, action: any) => S, ...first: any[]): [S, any];
export declare function useRef<T>(first?: T): RefObject<T>;
export declare function createRef<T>(): RefObject<T>;
export declare function useMemo<T>(compute: () => T, dependencies?: any): T;
export declare function useCallback<F>(callback: F, dependencies?: any): F;
export declare function useDeferredValue<T>(value: T): T;
export declare function useSyncExternalStore<T>(subscribe: any, read: () => T, onServer?: any): T;
export declare function createContext<T>(value?: T): Context<T>;
export declare function useContext<T>(context: Context<T>): T;
export declare function use<T>(source: Context<T> | Promise<T>): T;
export declare function memo<C>(component: C, equal?: any): C;
export declare function lazy<C>(load: () => Promise<Loaded<C>>): C;
export declare function forwardRef<T, P>(render: (props: P, ref: RefObject<T>) => any): FC<P>;

interface Loaded<C> { default: C }
