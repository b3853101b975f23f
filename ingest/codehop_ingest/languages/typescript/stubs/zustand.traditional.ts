export { create as createWithEqualityFn, useStore as useStoreWithEqualityFn } from "zustand";
