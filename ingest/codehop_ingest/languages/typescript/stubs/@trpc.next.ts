export declare function createTRPCNext<T>(options?: any): T;
