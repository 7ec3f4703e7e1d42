try
{
    throw new System.InvalidOperationException("the cart has no items");
}
catch (System.Exception error)
{
    throw new System.Exception("checkout failed", error);
}
