interface Annotation { Class<? extends Annotation> annotationType(); }
