// Zustand's middleware leaves a store's actions as they are.

import { _Creator } from "zustand";

export declare function devtools<T = never, Returned = never>(
  creator: _Creator<T, Returned>,
  options?: any,
): _Creator<T, Returned>;
export declare function persist<T = never, Returned = never>(
  creator: _Creator<T, Returned>,
  options?: any,
): _Creator<T, Returned>;
export declare function subscribeWithSelector<T = never, Returned = never>(
  creator: _Creator<T, Returned>,
  options?: any,
): _Creator<T, Returned>;
export declare function combine<T, Returned>(
  state: T,
  creator: _Creator<T, Returned>,
): _Creator<T, Returned>;
