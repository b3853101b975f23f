"""Well-known frameworks for Go that are not read, by package. Answers say so."""

UNREAD_FRAMEWORKS = {
    "github.com/99designs/gqlgen": "gqlgen",
    "github.com/astaxie/beego": "Beego",
    "github.com/beego/beego": "Beego",
    "github.com/cloudwego/hertz": "Hertz",
    "github.com/danielgtaylor/huma": "Huma",
    "github.com/emicklei/go-restful": "go-restful",
    "github.com/go-kratos/kratos": "Kratos",
    "github.com/gobuffalo/buffalo": "Buffalo",
    "github.com/gogf/gf": "GoFrame",
    "github.com/kataras/iris": "Iris",
    "github.com/revel/revel": "Revel",
    "github.com/valyala/fasthttp": "fasthttp",
    "github.com/zeromicro/go-zero": "go-zero",
    "go.uber.org/fx": "Fx",
    "goa.design/goa": "Goa",
}
