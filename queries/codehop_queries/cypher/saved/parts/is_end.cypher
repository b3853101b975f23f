// Whether `node` is among the `ends`. If the project has none, `$target` may name a linked node.
(node IN ends OR ends = [] AND (node.id = $target OR $target IN node.aliases
  OR '.' + node.qualified_name ENDS WITH '.' + replace($target, '::', '.')))
