"""How Node's frameworks render a view. See `templates.spec`."""

from codehop_ingest.languages.template.vocabulary import EXPRESS
from codehop_ingest.templates.spec import Render, Templating

_VIEW = Render((0,), is_bare=True)

TEMPLATING = Templating(
    EXPRESS,
    {
        **dict.fromkeys(("express.render", "koa.render", "fastify.view"), _VIEW),
        **dict.fromkeys(("ejs.renderFile", "pug.renderFile", "nunjucks.render"), _VIEW),
    },
)
