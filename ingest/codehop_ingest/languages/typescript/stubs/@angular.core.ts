// What Angular's injection and signals do with the project's types.

export interface Signal<T> { (): T }
export type WritableSignal<T> = Signal<T>;
export declare class InjectionToken<T> { __value__: T }

export declare function inject<T>(token: InjectionToken<T> | (new () => T), options?: any): T;
export declare function signal<T>(value: T, options?: any): Signal<T>;
export declare function computed<T>(compute: () => T, options?: any): Signal<T>;
