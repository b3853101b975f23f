export declare function createTRPCClient<T>(options?: any): T;
export declare function createTRPCProxyClient<T>(options?: any): T;
