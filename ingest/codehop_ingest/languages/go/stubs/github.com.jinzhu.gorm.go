package gorm

// include: shared/gorm.go
