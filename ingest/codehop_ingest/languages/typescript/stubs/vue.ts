// What Vue's reactive wrappers do with the project's types.

export interface Ref<T> { value: T; __unref__: T }
export type ComputedRef<T> = Ref<T>;
export type ShallowRef<T> = Ref<T>;
export interface InjectionKey<T> { __value__: T }

export declare function ref<T>(value?: T): Ref<T>;
export declare function shallowRef<T>(value?: T): Ref<T>;
export declare function computed<T>(compute: () => T): Ref<T>;
export declare function defineAsyncComponent<T>(load: () => Promise<T>): T;
export declare function unref<T>(value: T | Ref<T>): T;
export declare function reactive<T>(value: T): T;
export declare function readonly<T>(value: T): T;
export declare function markRaw<T>(value: T): T;
export declare function inject<T>(key: InjectionKey<T>, otherwise?: T): T;
export declare function shallowReactive<T>(value: T): T;
export declare function toRefs<T>(value: T): T;
export declare function toRaw<T>(value: T): T;
export declare function toValue<T>(value: T | Ref<T>): T;
export declare function useTemplateRef<T>(name: string): Ref<T>;
