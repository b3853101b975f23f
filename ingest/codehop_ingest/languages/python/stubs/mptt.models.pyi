from mptt.fields import TreeForeignKey, TreeManyToManyField, TreeOneToOneField
