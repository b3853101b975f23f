"""Well-known frameworks for Java that are not read, by package. Answers say so."""

UNREAD_FRAMEWORKS = {
    "com.vaadin": "Vaadin",
    "io.helidon": "Helidon",
    "io.javalin": "Javalin",
    "io.micronaut": "Micronaut",
    "io.quarkus": "Quarkus",
    "io.vertx.ext.web": "Vert.x Web",
    "jakarta.faces": "Jakarta Faces",
    "javax.faces": "Jakarta Faces",
    "org.apache.camel": "Camel",
    "org.apache.ibatis": "MyBatis",
    "org.apache.struts2": "Struts",
    "org.apache.wicket": "Wicket",
    "org.mybatis": "MyBatis",
    "org.springframework.web.reactive.function.server": "Spring's functional routes",
    "org.springframework.web.servlet.function": "Spring's functional routes",
    "play.mvc": "Play",
    "spark": "Spark",
}
