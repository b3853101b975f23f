// What TanStack Query's hooks give of the function that fetches their data.

interface Options<T> { queryFn: (context: any) => T | Promise<T> }
export interface UseQueryResult<T> { data: T }

export declare function queryOptions<O>(options: O): O;
export declare function useQuery<T>(options: Options<T>, client?: any): UseQueryResult<T>;
export declare function useSuspenseQuery<T>(options: Options<T>, client?: any): UseQueryResult<T>;
