import { _Creator } from "zustand";

export declare function immer<T = never, Returned = never>(
  creator: _Creator<T, Returned>,
  options?: any,
): _Creator<T, Returned>;
