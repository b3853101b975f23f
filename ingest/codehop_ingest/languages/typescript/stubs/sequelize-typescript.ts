export { Model } from "sequelize";
