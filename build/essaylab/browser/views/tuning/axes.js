// What an axis needn't do again at each paint.

/**
 * An axis formats and measures its labels three times in each paint. This keeps the sizes until its
 * ends move, or the function that it returns is called.
 * @param {any} axis
 */
export function keepExtents(axis) {
  let [ends, extents] = ["", null];
  Object.defineProperty(axis, "extents", {
    get() {
      const now = String(axis.computed_bounds);
      if (now !== ends) extents = Reflect.get(Object.getPrototypeOf(axis), "extents", axis);
      ends = now;
      return extents;
    },
  });
  return () => {
    ends = "";
  };
}

/** An axis writes its style sheet twice at each paint, to end where it began. @param {any} guide */
export function placeOnlyWhenMoved(guide) {
  const { update_position: place } = guide;
  let last = "";
  guide.update_position = () => {
    const now = String(guide.bbox);
    if (now !== last) place.call(guide);
    last = now;
  };
}
