module sutdahost

go 1.21
