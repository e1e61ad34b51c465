web: kotobako serve
